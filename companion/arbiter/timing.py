"""How long people take, in seconds. Every span that the arbiter goes by is here."""

# One act, or two?
BOUNCE = 0.45  # a second press of any button but a digit is the same press
ON_SHOW = 0.5  # a question must have been put this long before a press can answer it
REACTION = 1.2  # an act that begins this soon after the box has moved was meant for the moment before
AFTER_A_RACE = 2.0  # the same after the bell or a cry, when eyes were shut
SAME_MOVE = 4.0  # the same move from two devices is one move
LATE_CRY = 4.0  # after the bell, for a hand still on the coins and a phone's lag

# Which lift?
KEYED_IN_A_RUSH = 2.5  # a call keyed this soon before the challenge was keyed with the cup already up
BEFORE_THE_PRESS = 5.0  # with no call keyed in time, the cup may have gone up this long before the press
AFTER_THE_PRESS = 15.0  # and dice or keys that come later than this may be about another throw
READING_ALOUD = 6.0  # people read out what a cup showed, and jeer at the call

# How long does the box wait?
HOLD, HOLD_FOR_THE_RULES, HOLD_FOR_NEW_HOST = 1.0, 2.0, 10.0
FOR_AN_ANSWER = 10.0  # to a question of its own, or for the next digit of a phone's code
PATIENCE = 30.0  # for the next key of a move, or for the cup after a spoken challenge
HELD = 120.0  # with a reading whose call it does not know
