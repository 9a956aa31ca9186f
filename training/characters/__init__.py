"""Trains the policy by which the characters play Dishonest Dice."""
