title: Your imagined office
description: >-
  Imagine an office that listens to you. Tell us how warm you would like it, when its questions
  would annoy you, and whose wishes should count most.
minutes: 7
steps:
  - kind: consent
    name: consent
    title: Before you start
    text: |
      We are studying how a shared office should set its heating and fresh air. You will imagine an
      office and answer questions about it. We do not ask for your name. Your answers may be used to
      act out a day in an office on a computer.
    statements:
      - I am 18 or older.
  - kind: questionnaire
    name: office
    title: Your office
    text: |
      Imagine that you work at a desk in an open office, with about ten other people. You wear what
      you like. The windows do not open. A computer sets the heating, the cooling and the fresh air,
      and it tries to suit the people who are there.
    questions:
      - kind: number
        name: arrives
        text: At what hour would you usually arrive?
        hint: Use the 24-hour clock and the nearest whole hour, such as 9.
        least: 0
        most: 23
      - kind: number
        name: stays
        text: How many hours would you usually stay?
        least: 1
        most: 14
        unit: hours
  - kind: questionnaire
    name: temperature
    title: How warm would you like it?
    text: |
      Answer for each part of the day, even if you would seldom be there then. If you think in
      Fahrenheit: 18 °C is 64 °F, 20 °C is 68 °F, 22 °C is 72 °F, 24 °C is 75 °F and 26 °C is 79 °F.
    questions:
      - kind: slider
        name: morning
        text: In the morning, until 12:00
        least: 16
        most: 29
        step: 0.5
        unit: °C
        low_label: Cold
        high_label: Hot
      - kind: slider
        name: afternoon
        text: In the afternoon, from 12:00 to 17:00
        least: 16
        most: 29
        step: 0.5
        unit: °C
        low_label: Cold
        high_label: Hot
      - kind: slider
        name: evening
        text: In the evening, after 17:00
        least: 16
        most: 29
        step: 0.5
        unit: °C
        low_label: Cold
        high_label: Hot
  - kind: questionnaire
    name: fresh_air
    title: How much fresh air would you like?
    questions:
      - kind: matrix
        name: air
        text: More fresh air is less stuffy, but you may feel a draught or hear the fan.
        points: 3
        start: 0
        labels: [A little, Some, A lot]
        rows:
          - {name: morning, label: In the morning}
          - {name: afternoon, label: In the afternoon}
          - {name: evening, label: In the evening}
      - kind: ranking
        name: day
        text: Put these days in order, with the one that you would like best first.
        shuffle: true
        options:
          - {name: cool, label: Cool all day (20 °C)}
          - {name: mild, label: Mild all day (22 °C)}
          - {name: warm, label: Warm all day (24 °C)}
          - {name: cool_start, label: "21 °C in the morning, then 23 °C"}
          - {name: warm_start, label: "23 °C in the morning, then 21 °C"}
  - kind: questionnaire
    name: asking
    title: Being asked how you feel
    text: |
      To learn what you like, the office can ask on your phone whether you want it warmer or cooler.
      Answering takes two taps.
    questions:
      - kind: number
        name: asks_a_week
        text: How many times a week could it ask before you got annoyed?
        hint: Enter 0 if you would never want to be asked.
        least: 0
        most: 50
        unit: times
      - kind: matrix
        name: annoyed
        text: How annoyed would you be if it asked you at these times?
        labels: [Not at all annoyed, Very annoyed]
        shuffle: true
        can_decline: true
        rows:
          - {name: arriving, label: Just after you arrive}
          - {name: busy, label: While you are working hard on something}
          - {name: meeting, label: During a meeting}
          - {name: break, label: During a break}
          - {name: comfortable, label: When you feel fine}
          - {name: uncomfortable, label: When you feel too hot or too cold}
          - {name: again, label: An hour after it last asked}
          - {name: unheard, label: When nothing changed after your last answer}
      - kind: text
        name: annoyed_other
        text: Is there anything else that would make its questions annoying?
        optional: true
  - kind: questionnaire
    name: priorities
    title: Whose wishes should count most?
    text: |
      People in one room cannot each have their own temperature. The computer could count some
      people's wishes more than others.
    questions:
      - kind: matrix
        name: fair
        text: How fair would it be to count these people's wishes more?
        points: 7
        labels: [Very unfair, Neither, Very fair]
        shuffle: true
        can_decline: true
        rows:
          - {name: health, label: Someone who is ill}
          - {name: disability, label: Someone who has a disability}
          - {name: age, label: Someone who is old}
          - {name: rank, label: The boss}
          - {name: money, label: Someone who pays extra}
          - {name: turn, label: Someone who was uncomfortable on the last few days}
      - kind: likert
        name: private
        text: Nobody else should be able to tell whose wishes count more.
        points: 7
        labels: [Strongly disagree, Strongly agree]
        can_decline: true
      - kind: choice
        name: has_priority
        text: In this office, would you ask for your wishes to count more because of health, disability or age?
        hint: We do not ask for the reason.
        can_decline: true
        options:
          - {name: "no", label: "No"}
          - {name: "yes", label: "Yes"}
  - kind: debrief
    name: debrief
    title: What this study was about
    text: |
      Buildings that learn from people need to know what people like, how often they may ask, and
      what people think is fair. Your answers help to test such a building on a computer first.

      The office was made up, and everybody saw the same questions.
scales:
  - {name: warmth, label: Preferred temperature in °C, items: [morning, afternoon, evening]}
exclusions:
  under_percent: 33
comparisons:
  - label: Priority for health is thought fairer than priority for rank
    outcome: fair_health
    before: fair_rank
    between: time
  - label: A question annoys more when the last answer changed nothing
    outcome: annoyed_unheard
    before: annoyed_comfortable
    between: time
