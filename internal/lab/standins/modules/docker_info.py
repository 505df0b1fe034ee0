#!/usr/bin/python
# WANT_JSON
"""Stands in for the module with which the health checks of 3.6 to 3.9 ask Docker's API."""
import subprocess

print('{"info": %s}' % subprocess.check_output(['docker', 'info', '--format', 'json']).strip())
