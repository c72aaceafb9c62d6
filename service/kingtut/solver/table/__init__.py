"""The compiled table, which plays every rule. Playouts, dealing and the general search share it.

A *card* is a number from 1: first those of the slots, in their order, and then the talon's. A
*place* is a slot's number, or one of the constants in `states`.
"""
