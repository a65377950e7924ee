title: A mediator for a job offer
description: >-
  Say what you would want from a made-up job, see the deal that a computer mediator suggests, and
  tell us what you think of it.
minutes: 9
arms:
  - {name: none, label: No explanation}
  - {name: short, label: Short explanation}
  - {name: detailed, label: Detailed explanation}
steps:
  - kind: consent
    name: consent
    title: Before you start
    text: |
      We are studying how people feel about deals that a computer suggests. You will say what you
      want from a made-up job, see a deal, and answer a few questions. The employer is played by the
      computer. We do not ask for your name.
    statements:
      - I am 18 or older.
  - kind: preferences
    name: offer
    title: Your job offer
    text: |
      Imagine that you have been offered a job. You and the employer each tell a mediator what you
      want, in private. The mediator then suggests a deal.
  - kind: mediation
    name: proposal
    title: The mediator's deal
    other_weights: [45, 20, 35]
  - kind: questionnaire
    name: first_rating
    title: What do you think of the deal?
    text: "**{{ proposal_deal }}**"
    questions:
      - kind: likert
        name: accept_before
        text: How willing are you to accept this deal?
        points: 7
        labels: [Not at all willing, Very willing]
        can_decline: true
      - kind: likert
        name: counter_before
        text: How much would you like to suggest a different deal?
        points: 7
        labels: [Not at all, Very much]
        can_decline: true
  - kind: mediation
    name: no_explanation
    title: Another look at the deal
    arms: [none]
    same_deal_as: proposal
  - kind: mediation
    name: short_explanation
    title: Another look at the deal
    arms: [short]
    explanation: short
    same_deal_as: proposal
  - kind: mediation
    name: detailed_explanation
    title: Another look at the deal
    arms: [detailed]
    explanation: detailed
    same_deal_as: proposal
  - kind: questionnaire
    name: second_rating
    title: What do you think of the deal now?
    text: "**{{ proposal_deal }}**"
    questions:
      - kind: likert
        name: accept_after
        text: How willing are you to accept this deal?
        points: 7
        labels: [Not at all willing, Very willing]
        can_decline: true
      - kind: likert
        name: counter_after
        text: How much would you like to suggest a different deal?
        points: 7
        labels: [Not at all, Very much]
        can_decline: true
      - kind: likert
        name: informed
        text: How happy are you with what the mediator told you?
        points: 7
        labels: [Not at all happy, Very happy]
        can_decline: true
  - kind: debrief
    name: debrief
    title: What this study was about
    text: |
      We want to know whether explaining a deal makes people more willing to accept it. By lot, you
      got no explanation, a short one or a detailed one.

      The job and the employer were made up. The deal was really worked out from your answers.
exclusions:
  under_percent: 33
comparisons:
  - label: An explanation raises the willingness to accept
    outcome: accept_after
    before: accept_before
    against: none
  - label: An explanation lowers the wish to counter
    outcome: counter_after
    before: counter_before
    against: none
  - label: People prefer the detailed explanation to the short one
    outcome: informed
    against: short
