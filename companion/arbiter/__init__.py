"""The arbiter: pure functions that decide what each key, word, picture and tick means at the table.

`dispatch.arbitrate` takes the `Facts`, what is `Pending` and one `Input`. It gives what is pending now, and
effects for the table to carry out. It has no clock, thread or I/O. It keeps these rules of evidence:

1. Words count against the table as it stood when they began. If play has moved on, they are dropped.
2. A reading belongs to one lift of one cup. It ends with its question, or when play goes on.
3. Old evidence is offered, never imposed, unless the very next move mends the call that it was judged on.
4. The box says whose cup it wants before it judges.
5. Where there is a sign that a call was missed, it asks before it judges.
6. Nothing lapses in silence, and after a restart it looks again.
"""
