#!/usr/bin/python
# WANT_JSON
"""Stands in for the uri module: every service is healthy."""
print('{"changed": false, "status": 200, "content": "ok"}')
