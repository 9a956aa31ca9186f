"""The rules, as pure functions over frozen data: no I/O, clock, thread or randomness."""

from companion.games import catalogue, dishonest_dice, twelve_coins

catalogue.register(dishonest_dice.GAME)
catalogue.register(twelve_coins.GAME)
