title: Four plans made by a computer
description: >-
  See four made-up plans for sharing things out, and tell us what you would think of them.
minutes: 10
arms:
  - {name: placebo, label: Placebo explanation}
  - {name: short, label: Short explanation}
  - {name: detailed, label: Detailed explanation}
within:
  - name: problem
    conditions:
      - name: knapsack
        label: A shared van
        values:
          setting: >-
            You and three friends are moving house with one van, and not everything fits. Each of
            you said how much each of your things is worth to you. A computer chose what to load.
          wish: You most wanted your bicycle to go in the van, but it was left out.
      - name: seating
        label: A wedding
        values:
          setting: >-
            You are one of eight guests at a small wedding. The guests said how much they would
            like to sit with each other. A computer chose who sits where.
          wish: You most wanted to sit with Noor, but you are at different tables.
      - name: tasks
        label: Jobs for a party
        values:
          setting: >-
            You and three friends are giving a party, and each takes one job. Each of you said how
            much you would like each job. A computer shared them out.
          wish: You most wanted to do the cooking, but it went to Ben.
      - name: routing
        label: Delivery routes
        values:
          setting: >-
            You and Ben deliver parcels, starting and ending at the depot. Your van holds four
            parcels and Ben's holds two. A computer chose the routes.
          wish: You wanted the stop at the bakery, where your friend works, but it went to Ben.
steps:
  - kind: consent
    name: consent
    title: Before you start
    text: |
      We are studying how people feel about plans that a computer makes. You will see four made-up
      plans, and answer a few questions about each. We do not ask for your name.
    statements:
      - I am 18 or older.
  - kind: allocation
    name: plan
    title: Imagine that you are Tal
    within: problem
    problem: by_condition
    text: |
      {{ setting }}

      **{{ wish }}**
  - kind: questionnaire
    name: first_rating
    title: What do you think of the plan?
    within: problem
    text: "You are Tal. {{ wish }}"
    questions:
      - kind: likert
        name: satisfaction_before
        text: How satisfied are you with the plan?
        labels: [Not at all satisfied, Very satisfied]
        can_decline: true
      - kind: likert
        name: complain_before
        text: How much would you like to complain about the plan?
        labels: [Not at all, Very much]
        can_decline: true
  - kind: allocation
    name: placebo_explanation
    title: You ask about the plan
    within: problem
    problem: by_condition
    arms: [placebo]
    explanation: placebo
  - kind: allocation
    name: short_explanation
    title: You ask about the plan
    within: problem
    problem: by_condition
    arms: [short]
    explanation: short
  - kind: allocation
    name: detailed_explanation
    title: You ask about the plan
    within: problem
    problem: by_condition
    arms: [detailed]
    explanation: detailed
  - kind: questionnaire
    name: second_rating
    title: What do you think of the plan now?
    within: problem
    text: "You are Tal. {{ wish }}"
    questions:
      - kind: likert
        name: satisfaction_after
        text: How satisfied are you with the plan?
        labels: [Not at all satisfied, Very satisfied]
        can_decline: true
      - kind: likert
        name: complain_after
        text: How much would you like to complain about the plan?
        labels: [Not at all, Very much]
        can_decline: true
      - kind: likert
        name: informed
        text: How happy are you with the answer that you got?
        labels: [Not at all happy, Very happy]
        can_decline: true
  - kind: debrief
    name: debrief
    title: What this study was about
    text: |
      We want to know whether explaining a plan changes how people feel about it. By lot, you got
      short explanations, detailed ones, or a sentence that gave no real reason.

      The people and their wishes were made up. The plans and the explanations were really worked
      out from them.
scales:
  - name: mean_satisfaction_before
    label: Satisfaction before the answer
    percent_needed: 75
    items:
      - satisfaction_before__knapsack
      - satisfaction_before__seating
      - satisfaction_before__tasks
      - satisfaction_before__routing
  - name: mean_satisfaction_after
    label: Satisfaction after the answer
    percent_needed: 75
    items:
      - satisfaction_after__knapsack
      - satisfaction_after__seating
      - satisfaction_after__tasks
      - satisfaction_after__routing
  - name: mean_complain_before
    label: Wish to complain before the answer
    percent_needed: 75
    items:
      - complain_before__knapsack
      - complain_before__seating
      - complain_before__tasks
      - complain_before__routing
  - name: mean_complain_after
    label: Wish to complain after the answer
    percent_needed: 75
    items:
      - complain_after__knapsack
      - complain_after__seating
      - complain_after__tasks
      - complain_after__routing
  - name: mean_informed
    label: Happiness with the answer
    percent_needed: 75
    items:
      - informed__knapsack
      - informed__seating
      - informed__tasks
      - informed__routing
exclusions:
  under_percent: 33
comparisons:
  - label: An explanation raises satisfaction more than a placebo does
    outcome: mean_satisfaction_after
    before: mean_satisfaction_before
    against: placebo
  - label: An explanation lowers the wish to complain more than a placebo does
    outcome: mean_complain_after
    before: mean_complain_before
    against: placebo
  - label: People prefer the detailed explanation to the short one
    outcome: mean_informed
    against: short
