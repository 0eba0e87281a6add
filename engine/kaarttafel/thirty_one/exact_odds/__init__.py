"""The exact odds of one situation: stand or draw?"""
