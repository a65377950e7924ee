title: Choosing projects for a town
description: >-
  Vote on how a made-up town should spend its money, see the result, and tell us what you think
  of it.
minutes: 6
arms:
  - {name: placebo, label: Placebo explanation}
  - {name: short, label: Short explanation}
  - {name: detailed, label: Detailed explanation}
steps:
  - kind: consent
    name: consent
    title: Before you start
    text: |
      We are studying how people feel about the results of votes. You will vote on projects for a
      made-up town, see the result, and answer a few questions.

      Your ballot is kept with your other answers, so it is not secret from the researchers. We do
      not ask for your name.
    statements:
      - I am 18 or older.
      - I agree that my ballot is kept with my answers.
  - kind: ballot
    name: vote
    title: Your ballot
    text: |
      Imagine that you live in Larkhaven, a small town with villages around it. There is not enough
      money for every project. Tick the ones that you would like, then press “Cast my ballot”.
    min_choices: 2
    max_choices: 4
    budget: 200000
    options:
      - {name: square, title: New paving for Market Square, cost: 90000}
      - {name: lights, title: Floodlights for the castle, cost: 60000}
      - {name: cinema, title: Summer cinema in the castle yard, cost: 45000}
      - {name: trees, title: Shade trees for the High Street, cost: 25000}
      - {name: bus, title: An evening bus to the villages, cost: 55000}
      - {name: path, title: A lit path to the village school, cost: 30000}
      - {name: hall, title: A new roof for the village hall, cost: 70000}
      - {name: skate, title: A skate park by the river, cost: 40000}
    electorate:
      # Made up. Under Equal Shares, the floodlights lose to projects with fewer votes.
      ballots: |
        24: square, lights, cinema
        16: square, lights, trees
        10: square, lights
        8: square, cinema, skate
        6: trees, skate
        18: bus, path, hall
        12: bus, path
        6: bus, hall, trees
  - kind: result
    name: result
    title: The result
  - kind: questionnaire
    name: first_rating
    title: What do you think of the result?
    questions:
      - kind: likert
        name: satisfaction_before
        text: How satisfied are you with the result?
        labels: [Not at all satisfied, Very satisfied]
        can_decline: true
      - kind: likert
        name: complain_before
        text: How much would you like to complain about the result?
        labels: [Not at all, Very much]
        can_decline: true
  - kind: result
    name: placebo_explanation
    title: About the result
    arms: [placebo]
    explanation: placebo
  - kind: result
    name: short_explanation
    title: About the result
    arms: [short]
    explanation: short
    most_explained: 1
  - kind: result
    name: detailed_explanation
    title: About the result
    arms: [detailed]
    explanation: detailed
    most_explained: 1
  - kind: questionnaire
    name: second_rating
    title: What do you think of the result now?
    questions:
      - kind: likert
        name: satisfaction_after
        text: How satisfied are you with the result?
        labels: [Not at all satisfied, Very satisfied]
        can_decline: true
      - kind: likert
        name: complain_after
        text: How much would you like to complain about the result?
        labels: [Not at all, Very much]
        can_decline: true
  - kind: questionnaire
    name: about_you
    title: About you
    questions:
      - kind: choice
        name: age
        text: How old are you?
        can_decline: true
        options:
          - {name: from_18, label: 18 to 29}
          - {name: from_30, label: 30 to 44}
          - {name: from_45, label: 45 to 59}
          - {name: from_60, label: 60 or older}
      - kind: text
        name: comments
        text: Is there anything else that you would like to tell us?
        hint: Please leave out your name, and anything else that says who you are.
        long: true
        optional: true
  - kind: debrief
    name: debrief
    title: What this study was about
    text: |
      We want to know whether explaining a result changes how people feel about it. By lot, you got
      a short explanation, a detailed one, or a sentence that gave no real reason.

      The town and the other voters were made up. The count was real: it used the Method of Equal
      Shares on their ballots and yours.
exclusions:
  under_percent: 33
comparisons:
  - label: An explanation raises satisfaction more than a placebo does
    outcome: satisfaction_after
    before: satisfaction_before
    against: placebo
  - label: An explanation lowers the wish to complain more than a placebo does
    outcome: complain_after
    before: complain_before
    against: placebo
