"""Compiles each template once. Ansible compiles it at every use, and the playbooks use the same few thousand times."""
from __future__ import absolute_import

from jinja2 import Environment, nodes

_folded = []


def note_folding(node_class):
    """Jinja works out `99 | random` or `'/a' is exists` as it compiles, so such code must not be used again."""
    as_const = node_class.as_const

    def noted(node, *args, **kwargs):
        value = as_const(node, *args, **kwargs)
        _folded.append(node)
        return value

    node_class.as_const = noted


def install():
    note_folding(nodes.Filter)
    note_folding(nodes.Test)
    compile_anew, compiled = Environment.compile, {}

    def compile_once(environment, source, *args, **kwargs):
        if args or kwargs:
            return compile_anew(environment, source, *args, **kwargs)
        # A template's first line may change the syntax, which the lexer stands for.
        key = (source, environment.lexer, environment.autoescape)
        if key in compiled:
            return compiled[key]
        del _folded[:]
        code = compile_anew(environment, source)
        if not _folded:
            compiled[key] = code
        return code

    Environment.compile = compile_once
