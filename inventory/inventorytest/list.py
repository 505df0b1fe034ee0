"""Runs ansible-inventory --list on each path, in a fork each, so that Ansible is imported only once."""
import os
import runpy
import sys
import tempfile

import ansible.cli.inventory
import ansible.vars.manager


def listing(program, path):
    with tempfile.TemporaryFile() as out, open(os.devnull, "w") as nowhere:
        child = os.fork()
        if child == 0:
            os.dup2(out.fileno(), 1)
            os.dup2(nowhere.fileno(), 2)
            sys.argv = [program, "--list", "-i", path]
            status = 1
            try:
                runpy.run_path(program, run_name="__main__")
            except SystemExit as end:
                status = end.code or 0
            finally:
                sys.stdout.flush()
                os._exit(status)
        if os.waitpid(child, 0)[1] != 0:
            return b"null"
        out.seek(0)
        return out.read()


listings = [listing(sys.argv[1], path) for path in sys.argv[2:]]
with os.fdopen(1, "wb") as stdout:
    stdout.write(b"[" + b",".join(listings) + b"]")
