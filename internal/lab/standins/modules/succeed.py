#!/usr/bin/python
# WANT_JSON
"""Stands in for a module whose work no later task looks at."""
print('{"changed": true, "rc": 0}')
