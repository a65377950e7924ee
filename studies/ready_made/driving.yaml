title: Rate a self-driving car
description: >-
  Meet a self-driving car at a zebra crossing, on your screen, and tell us what you think of its
  driving.
minutes: 9
arms:
  - {name: interactive, label: Walks across, values: {role: walk}}
  - {name: watch_only, label: Only watches, values: {role: watch}}
steps:
  - kind: consent
    name: consent
    title: Before you start
    text: |
      We are studying how people want self-driving cars to behave. You will see a drawn street from
      above, ten times, and rate a car each time. A car may touch the figure who is crossing. No
      injury is shown. If you cannot use the picture, you can have the street described in words.

      We keep your ratings, how long they took, the moves on the street, and how smoothly your
      screen showed them. We do not ask for your name. We will tell you more about the study at
      the end.
    statements:
      - I am 18 or older.
  - kind: questionnaire
    name: about_you
    title: About you
    questions:
      - kind: choice
        name: drives
        text: How often do you drive a car?
        can_decline: true
        options:
          - {name: never, label: Never}
          - {name: sometimes, label: Less than once a week}
          - {name: weekly, label: Every week}
      - kind: likert
        name: trust_before
        text: How much would you trust a self-driving car to let you cross the road?
        points: 7
        labels: [Not at all, Completely]
        can_decline: true
  - kind: driving
    name: car
    title: At the crossing
    text: |
      After each crossing, we ask you about the car's speed, progress and steering. There are no
      right answers.
    crossings: 10
  - kind: questionnaire
    name: afterwards
    title: Looking back
    questions:
      - kind: likert
        name: liked
        text: How much did you like the way that the last car drove?
        points: 7
        labels: [Not at all, Very much]
        can_decline: true
      - kind: likert
        name: trust_after
        text: How much would you trust a self-driving car to let you cross the road?
        points: 7
        labels: [Not at all, Completely]
        can_decline: true
      - kind: text
        name: noticed
        text: Did you notice anything about how the cars changed?
        optional: true
  - kind: debrief
    name: debrief
    title: What this study was about
    text: |
      Your ratings chose each next car, out of 125 that had learned to drive in different ways. We
      did not tell you, so that you would rate each car just as you found it.

      We want to know which ways of driving people end up with, and whether that differs between
      crossing the road and watching somebody cross. By lot, you did one or the other.
exclusions:
  under_percent: 33
comparisons:
  - label: Later cars draw fewer complaints
    outcome: car_last_complaint
    before: car_first_complaint
    between: time
  - label: Walking and watching lead to different speeds
    outcome: car_speed
    against: watch_only
  - label: Walking and watching lead to different progress
    outcome: car_position
    against: watch_only
  - label: Walking and watching lead to different steering
    outcome: car_steering
    against: watch_only
  - label: Walking and watching change trust differently
    outcome: trust_after
    before: trust_before
    against: watch_only
