"""Django's PostgreSQL backend, made to keep the promises that the code has from SQLite.

One transaction writes at a time, unless it asks otherwise. The same values fit a column, come
back unchanged and sort alike. So a site gives the same results on either database.
"""
