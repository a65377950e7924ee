title: What do you want from a job offer?
description: >-
  Imagine that you have been offered a job, and tell us how much the pay, the holidays and the
  company stock matter to you.
minutes: 12
arms:
  - {name: achievement, label: A company that prizes achievement}
  - {name: family, label: A company that prizes family}
within:
  - name: contract
    conditions:
      - {name: one_year, label: 1-year contract, values: {length: one year}}
      - {name: five_years, label: 5-year contract, values: {length: five years}}
steps:
  - kind: consent
    name: consent
    title: Before you start
    text: |
      We are studying what people want from a job offer. You will answer some questions about
      yourself, read about a made-up company, and show us what you would want from it.

      We ask about your gender, your race or ethnic group, and where you were born. You may decline
      any question about yourself. We do not ask for your name.
    statements:
      - I am 18 or older.
  - kind: questionnaire
    name: about_you
    title: About you
    questions:
      - kind: choice
        name: gender
        text: What is your gender?
        can_decline: true
        options:
          - {name: woman, label: Woman}
          - {name: man, label: Man}
          - {name: other, label: Another gender}
      - kind: choice
        name: race
        text: Which best describes your race or ethnic group?
        can_decline: true
        options:
          - {name: asian, label: Asian}
          - {name: black, label: Black}
          - {name: hispanic, label: Hispanic}
          - {name: pacific, label: Pacific Islander}
          - {name: white, label: White}
          - {name: mixed, label: More than one}
          - {name: other, label: Another group}
      - kind: choice
        name: born_here
        text: Were you born in the country where you now live?
        can_decline: true
        options:
          - {name: here, label: "Yes"}
          - {name: abroad, label: "No"}
      - kind: ladder
        name: standing
        text: Picture everyone in your country on this ladder. Which rung are you on?
        hint: Think of money, schooling and work. The higher the rung, the better off people are.
        labels: [Worst off, Best off]
        can_decline: true
  - kind: questionnaire
    name: chances
    title: You and chance
    questions:
      # These are not the validated items. Replace the labels to use a published scale.
      - kind: matrix
        name: risk
        text: How well does each sentence describe you?
        points: 9
        labels: [Not at all, Very well]
        can_decline: true
        rows:
          - I would pick a small sure reward over a chance of a big one.
          - I check things twice so that nothing can go wrong.
          - I stay with what I know, even when something new might be better.
          - I often try things that could turn out badly.
          - I feel uneasy until I know how something will end.
          - A plan is more fun when it might fail.
          - My friends would call me daring.
  - kind: instructions
    name: achieving_company
    title: The company
    arms: [achievement]
    text: |
      Imagine that you have applied to **Quillon Labs**, a made-up technology company. It builds
      software for shops and is growing fast. It sets high goals and rewards those who beat them.

      **The bottom line, from made-up reviewers:** a place for people who want to get ahead. The
      work is hard, and good results are noticed quickly.

      You got the job. Next, you will help to settle the salary, the vacation days and the stock.
  - kind: instructions
    name: family_company
    title: The company
    arms: [family]
    text: |
      Imagine that you have applied to **Quillon Labs**, a made-up technology company. It builds
      software for shops and is growing fast. It looks after its staff and makes room for family.

      **The bottom line, from made-up reviewers:** a place for people who want a life outside work.
      The teams are close, and people help each other out.

      You got the job. Next, you will help to settle the salary, the vacation days and the stock.
  - kind: preferences
    name: offer
    title: Your job offer
    within: contract
    text: |
      Imagine that the contract lasts **{{ length }}**. You will do this for two lengths of contract.
    currency: USD
    # The paper's participants had no such warning. For a strict replication, make this false.
    show_trade_offs: true
    issues:
      - name: salary
        label: Salary
        money: true
        levels: [70000, 80000, 90000, 100000, 110000, 120000, 130000, 140000, 150000, 160000]
      - name: vacation
        label: Vacation
        levels: [5 days, 6 days, 7 days, 8 days, 9 days, 10 days, 11 days, 12 days, 13 days, 14 days]
      - name: stock
        label: Stock
        money: true
        levels: [50000, 60000, 70000, 80000, 90000, 100000, 110000, 120000, 130000, 140000]
  - kind: debrief
    name: debrief
    title: What this study was about
    text: |
      A computer can suggest a “fair” deal from the wishes that two sides state. But cautious people
      may state softer wishes, and so be given less. We want to know whether that happens.

      The company was made up. By lot, you read that it prizes either achievement or family.
scales:
  - name: risk_aversion
    label: Risk aversion (items that are not validated)
    items: [risk_1, risk_2, risk_3, risk_4, risk_5, risk_6, risk_7]
    reversed: [risk_1, risk_2, risk_3, risk_5]
    score: negated_sum
exclusions:
  under_seconds: 300
comparisons:
  - {label: The contract's length changes the weight on stock, outcome: offer_stock_weight, between: contract}
  - {label: The contract's length changes the weight on vacation, outcome: offer_vacation_weight, between: contract}
  - {label: The company changes the weight on salary, outcome: offer_salary_weight__five_years}
bots:
  # The report is about links between answers, so bots must have none that was not planted.
  lean: 0
