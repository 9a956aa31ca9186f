"""Characters: seats in Dishonest Dice that the box plays."""
