title: What will the robots do?
description: >-
  Meet a team of three made-up rescue robots, and guess which plans they would follow.
minutes: 8
arms:
  - {name: step_only, label: The failing step only}
  - {name: reasons, label: The failing step and its reasons}
steps:
  - kind: consent
    name: consent
    title: Before you start
    text: |
      We are studying how people come to understand robots. You will look at some plans for a
      made-up rescue, guess which ones the robots follow, and answer a few questions. We do not ask
      for your name.
    statements:
      - I am 18 or older.
  - kind: instructions
    name: instructions
    title: The robots and their plans
    text: |
      Robots A, B and C have four tasks: a fire, a gas leak, some rubble and a trapped person.
      Nobody told them how to share the work. They learned by trying, and they have their habits.
      We watched them on many missions.

      A **plan** says which tasks are done in what order. It may also say exactly which robots do a
      task. Tasks that a plan leaves out can be done at any time.

      On each of six pages, we first show you a plan that the team never followed. Then we show you
      a new plan. Say whether you think that the team **ever** follows the new one.
  - kind: comprehension
    name: understood
    title: A quick check
    questions:
      - name: left_out
        text: A plan says “first the fire, then the rubble”. When may the gas leak be stopped?
        options: [At any time, Only after the rubble, Never]
        right: At any time
        feedback: Tasks that a plan leaves out can be done at any time.
        shuffle: true
  - kind: team_prediction
    name: plan1
    title: Plan 1 of 6
    example: fire by a+b, rubble
    plan: fire by b+c, rubble
    explain_if: [{variable: arm, value: reasons}]
  - kind: team_prediction
    name: plan2
    title: Plan 2 of 6
    example: person, rubble
    plan: fire, person, rubble
    explain_if: [{variable: arm, value: reasons}]
  - kind: team_prediction
    name: plan3
    title: Plan 3 of 6
    example: gas, rubble by c
    plan: gas, rubble by b
    explain_if: [{variable: arm, value: reasons}]
  - kind: team_prediction
    name: plan4
    title: Plan 4 of 6
    example: rubble, fire, person
    plan: rubble, person, fire
    explain_if: [{variable: arm, value: reasons}]
  - kind: team_prediction
    name: plan5
    title: Plan 5 of 6
    example: gas, rubble, fire
    plan: fire, gas, rubble
    explain_if: [{variable: arm, value: reasons}]
  - kind: team_prediction
    name: plan6
    title: Plan 6 of 6
    example: fire, person by b+c
    plan: rubble, person by b
    explain_if: [{variable: arm, value: reasons}]
  - kind: questionnaire
    name: rating
    title: What did you think of our answers?
    text: Think of what we told you about the plans that the team never followed.
    questions:
      - kind: likert
        name: understand
        text: The answers helped me to see how the team works.
        labels: [Strongly disagree, Strongly agree]
        can_decline: true
      - kind: likert
        name: enough
        text: The answers told me enough.
        labels: [Strongly disagree, Strongly agree]
        can_decline: true
      - kind: likert
        name: guessing
        text: Even with the answers, I was only guessing.
        labels: [Strongly disagree, Strongly agree]
        can_decline: true
  - kind: debrief
    name: debrief
    title: What this study was about
    text: |
      We want to know whether reasons help people to predict what robots will do. By lot, you were
      told either just the step at which a plan failed, or also why it failed.

      The rescue was made up, but the robots really learned it, and all that we told you about them
      came from watching them.
scales:
  - name: score
    label: Right predictions, out of 6
    items: [plan1_right, plan2_right, plan3_right, plan4_right, plan5_right, plan6_right]
    score: sum
    percent_needed: 100
  - name: helpful
    label: How helpful the answers were
    items: [understand, enough, guessing]
    reversed: [guessing]
exclusions:
  under_percent: 33
comparisons:
  - label: Reasons help people to predict which plans the team follows
    outcome: score
    against: step_only
  - label: People find answers with reasons more helpful
    outcome: helpful
    against: step_only
