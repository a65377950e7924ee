title: Talking over a town’s budget
description: >-
  Chat with a few other people about how a made-up town should spend its money. You need about
  25 minutes without a break.
minutes: 25
arms:
  - {name: alike, label: Like with like, values: {grouping: homogeneous}}
  - {name: mixed, label: Mixed groups, values: {grouping: heterogeneous}}
  - {name: new_faces, label: New faces each round, values: {grouping: golfer}}
steps:
  - kind: consent
    name: consent
    title: Before you start
    text: |
      We are studying how small groups talk about a shared choice. You will pick projects for a
      made-up town, chat about them in writing with other people, and answer a few questions.

      The others see what you write, under a label such as “Person 3”. The researchers can read it
      too, and it is kept with your other answers. Please do not write anything that says who you
      are.
    statements:
      - I am 18 or older.
      - I agree that what I write is kept with my answers.
  - kind: instructions
    name: instructions
    title: What will happen
    text: |
      Imagine that you live in Larkhaven, a small town with villages around it. There is not enough
      money for every project.

      1. You wait a few minutes for the others.
      2. You tick the projects that you like.
      3. You chat in a small group, in three rounds of four minutes.
      4. You tick the projects again.

      Please be polite, and stay to the end if you can: the others are counting on you.
  - kind: waiting_room
    name: waiting
    title: Waiting for the others
    size: 9
    least: 4
  - kind: deliberation
    name: talk
    title: How should Larkhaven spend its money?
    room_size: 3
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
    rounds:
      - title: What matters to us?
        agenda: Say hello. Tell the others which projects matter most to you, and why.
        minutes: 4
      - title: For and against
        agenda: Who gains from each project, and who loses out?
        minutes: 4
      - title: What should win?
        agenda: Try to agree on a set of projects that fits the budget.
        minutes: 4
  - kind: questionnaire
    name: afterwards
    title: How was the discussion?
    show_if:
      - {variable: talk_took_part, value: true}
    questions:
      - kind: likert
        name: listened
        text: The others listened to me.
        labels: [Strongly disagree, Strongly agree]
        can_decline: true
      - kind: likert
        name: respect
        text: People treated each other with respect.
        labels: [Strongly disagree, Strongly agree]
        can_decline: true
      - kind: likert
        name: held_back
        text: I kept quiet about what I really thought.
        labels: [Strongly disagree, Strongly agree]
        can_decline: true
      - kind: likert
        name: new_views
        text: I heard points of view that were new to me.
        labels: [Strongly disagree, Strongly agree]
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
      We want to know whether it matters who talks with whom. By lot, you sat with people who
      ticked much the same as you, with a mix of people, or with new people in each round.

      The town and its projects were made up.
scales:
  - name: felt_heard
    label: Felt heard
    items: [listened, respect, held_back]
    reversed: [held_back]
exclusions:
  any_of:
    - {variable: talk_took_part, value: false}
comparisons:
  - label: The grouping changes how far people come to agree
    outcome: talk_agreement_after
    before: talk_agreement_before
    cluster: talk_group
  - label: The grouping changes how well people feel heard
    outcome: felt_heard
    cluster: talk_group
  - label: The grouping changes how many new views people hear
    outcome: new_views
    cluster: talk_group
