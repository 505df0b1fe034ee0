"""The command line, and the ways to answer it."""
import json
import sys

TAKE_A_VALUE = frozenset('''
    -n -o -f -p -l --config --namespace --output --selector --param --certificate-authority --from-file
    --from-literal --role-namespace --rolebinding-name --type --patch --raw --user
'''.split())
LONG_NAMES = {'-n': '--namespace', '-o': '--output', '-l': '--selector'}


class Call(object):
    def __init__(self, arguments):
        self.words, self.options = [], []
        arguments = iter(arguments)
        for argument in arguments:
            if argument in TAKE_A_VALUE:
                self.options.append((argument, next(arguments, '')))
            elif argument == '-ojson':
                self.options.append(('-o', 'json'))
            elif argument.startswith('-') and argument != '-':
                self.options.append(argument.partition('=')[::2])
            else:
                self.words.append(argument)
        self.namespace = self.option('--namespace') or 'default'
        # Read before the store is locked, since the writer may be another oc.
        self.input = sys.stdin.read() if self.option('-f') == '-' else None

    def values(self, name):
        return [value for key, value in self.options if LONG_NAMES.get(key, key) == name]

    def option(self, name):
        return (self.values(name) or [None])[-1]

    def word(self, index):
        return self.words[index] if index < len(self.words) else ''


def show(document):
    print(json.dumps(document))


def refuse(message):
    sys.exit(message)
