"""Is my table right?"""
