"""Reports a playbook's progress to originate's supervisor, one JSON object a line.

Runs on Ansible 2.3 to 2.9, under Python 2.7 and 3.
"""
from __future__ import absolute_import

import errno
import fcntl
import json
import os
import signal
import threading

from ansible.plugins.callback import CallbackBase

# Inherited from the supervisor: a socket to it, the cluster folder's lock, and a pipe that ends when it does.
SOCKET, LOCK, LIFELINE = 3, 4, 5

# Bulky, of no use in a diagnosis, and the likeliest places for a secret.
OMITTED = ('invocation', 'ansible_facts', 'diff')

CENSORED = {'censored': 'the task hides its output (no_log)'}

# Ansible runs these for the first host alone, as if they said run_once.
FOR_ONE_HOST = ('add_host', 'pause')

# On Ansible 2.3 all plugins share one result, and the one that prints it calls this to delete a loop's
# items first. Collecting them one by one is no way out: there they can arrive after the result.
CallbackBase._process_items = lambda self, result: None


def plain(value):
    """Returns value with nothing in it that JSON cannot hold."""
    if isinstance(value, dict):
        if value.get('_ansible_no_log'):
            return CENSORED
        return dict((as_text(key), plain(item)) for key, item in value.items()
                    if key not in OMITTED and not as_text(key).startswith('_ansible_'))
    if isinstance(value, (list, tuple, set)):
        return [plain(item) for item in value]
    if value is None or isinstance(value, int):
        return value
    return as_text(value)


def details_of(result):
    """Ansible 2.3 leaves no mark of no_log on a result that comes from an exception."""
    return CENSORED if result._task.no_log is True else plain(result._result)


def as_text(value):
    return value.decode('utf-8', 'replace') if isinstance(value, bytes) else u'%s' % (value,)


def as_number(value, default):
    try:
        return float(value)
    except (TypeError, ValueError):
        return default


def end_with_supervisor():
    """Nothing may go on changing hosts unrecorded."""
    while True:
        try:
            os.read(LIFELINE, 1)
        except OSError as error:
            if error.errno == errno.EINTR:
                continue
        os.killpg(0, signal.SIGKILL)


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = 'aggregate'
    CALLBACK_NAME = 'originate'
    CALLBACK_NEEDS_WHITELIST = False

    def __init__(self):
        super(CallbackModule, self).__init__()
        self.hosts = []
        # An Ansible that a task starts in turn has no supervisor.
        self.disabled = os.environ.get('ORIGINATE_SUPERVISOR') != str(os.getppid())
        if not self.disabled:
            for descriptor in (SOCKET, LOCK, LIFELINE):
                fcntl.fcntl(descriptor, fcntl.F_SETFD, fcntl.FD_CLOEXEC)
            watch = threading.Thread(target=end_with_supervisor)
            watch.daemon = True
            watch.start()

    def send(self, kind, wait=False, **fields):
        fields['kind'] = kind
        line = (json.dumps(fields) + '\n').encode('ascii')
        while line:
            line = line[os.write(SOCKET, line):]
        if wait:
            os.read(SOCKET, 1)

    def send_result(self, status, result):
        fields = {}
        # The playbooks print a failed service's logs through debug tasks.
        if status not in ('ok', 'changed', 'skipped') or status == 'ok' and result._task.action == 'debug':
            fields['result'] = details_of(result)
        self.send('result', status=status, host=result._host.get_name(), **fields)

    def v2_playbook_on_play_start(self, play):
        position = getattr(getattr(play, '_ds', None), 'ansible_pos', None) or [u'']
        self.hosts = [host.get_name() for host in play.get_variable_manager()._inventory.get_hosts(play.hosts)]
        self.send('play', name=as_text(play.get_name()).strip(), file=as_text(position[0]), hosts=self.hosts)

    def v2_playbook_on_task_start(self, task, is_conditional):
        self.send('task', name=as_text(task.get_name()).strip(), action=as_text(task.action),
                  hosts=self.hosts[:1] if task.run_once is True or task.action in FOR_ONE_HOST else [])

    def v2_playbook_on_handler_task_start(self, task):
        self.v2_playbook_on_task_start(task, False)

    def v2_runner_on_ok(self, result):
        self.send_result('changed' if result._result.get('changed') else 'ok', result)
        stats = result._result.get('ansible_stats', {}).get('data', {})
        for key, checkpoint in stats.items():
            if not isinstance(checkpoint, dict):
                checkpoint = {'status': checkpoint}
            if checkpoint.get('status') in ('In Progress', 'Complete'):
                # The supervisor checks what a phase left behind before the next may start.
                self.send('checkpoint', wait=True, key=key, name=as_text(checkpoint.get('title', u'')),
                          complete=checkpoint['status'] == 'Complete')

    def v2_runner_on_failed(self, result, ignore_errors=False):
        self.send_result('ignored' if ignore_errors else 'failed', result)

    def v2_runner_on_unreachable(self, result):
        self.send_result('unreachable', result)

    def v2_runner_on_skipped(self, result):
        self.send_result('skipped', result)

    def v2_runner_retry(self, result):
        # Ansible counts the first attempt among the retries.
        self.send('retry', host=result._host.get_name(), result=details_of(result),
                  attempt=int(result._result.get('attempts', 0)),
                  retries=int(result._result.get('retries', 1)) - 1,
                  delay=as_number(getattr(result, '_task_fields', {}).get('delay'), 5))
