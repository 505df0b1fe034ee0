"""Runs ordinary tasks in threads. Ansible's fork for each task and host costs more than most tasks do."""
from __future__ import absolute_import

import functools
import os
import threading
import time
import traceback

import ansible.plugins.strategy
import mitogen.core
import mitogen.select
from ansible.executor import task_executor
from ansible.executor.process.worker import WorkerProcess
from ansible.executor.task_result import TaskResult
from ansible.module_utils.six.moves import cPickle
from ansible.playbook.handler import Handler
from ansible_mitogen import loaders

from originate_tuning import link, turns

# Action plugins that leave the process and the task's variables as they found them. The others still fork:
# pause sets an alarm, and the playbooks' own write into the facts that they are given.
TIDY_ACTIONS = frozenset('''
    add_host assert async_status command copy debug fail fetch group_by include_vars package raw script service
    set_fact set_stats shell template unarchive uri yum'''.split())


class WorkerThread(threading.Thread):
    """Takes the place of a WorkerProcess, and like one works on copies."""

    def __init__(self, results, _queue, variables, host, task, play_context, loader, _variable_manager, plugin_loaders):
        super(WorkerThread, self).__init__()
        self.daemon = True
        self.results, self.host = results, host
        self.task = task.copy(exclude_parent=True, exclude_tasks=True)
        self.task._parent = task._parent
        variables = dict(variables)
        if 'ansible_facts' in variables:
            # Mitogen notes the host's Python there.
            variables['ansible_facts'] = dict(variables['ansible_facts'])
        self.executor = task_executor.TaskExecutor(host, self.task, variables, play_context.copy(), os.devnull, loader, plugin_loaders, self)

    def run(self):
        with turns.taken():
            try:
                self.finish(self.executor.run())
            except BaseException:
                self.finish(dict(failed=True, exception=traceback.format_exc(), stdout=''))

    def finish(self, result):
        self.put(TaskResult(self.host.name, self.task._uuid, result, task_fields=self.task.dump_attrs()))

    def put(self, result, block=True):
        # The executor goes on changing an item's or a retry's result after it has sent it.
        self.results.append(cPickle.loads(cPickle.dumps(result, cPickle.HIGHEST_PROTOCOL)))


def suits_a_thread(task, variables):
    return (not isinstance(task, Handler)
            and (task.action in TIDY_ACTIONS or task.action not in loaders.action_loader)
            # Other connections would keep the turn while they wait.
            and variables.get('ansible_connection', 'ssh') in ('ssh', 'smart', 'local'))


class StrategyMixin(object):
    def run(self, *args, **kwargs):
        with turns.taken():
            try:
                return super(StrategyMixin, self).run(*args, **kwargs)
            finally:
                link.close()

    def _queue_task(self, host, task, task_vars, play_context):
        if suits_a_thread(task, task_vars):
            link.open_for_threads()
            ansible.plugins.strategy.WorkerProcess = functools.partial(WorkerThread, self._results)
        else:
            # A fork must not inherit the link, and hosts in a rescue block can be at another task that still needs it.
            while any(isinstance(thread, WorkerThread) for thread in threading.enumerate()):
                turns.wait_for_others(0.001)
            link.close()
        try:
            return super(StrategyMixin, self)._queue_task(host, task, task_vars, play_context)
        finally:
            ansible.plugins.strategy.WorkerProcess = WorkerProcess


class Clock(object):
    """Takes the place of the time module where Ansible sleeps."""

    def __init__(self, sleep):
        self.sleep = sleep

    def __getattr__(self, name):
        return getattr(time, name)


def install():
    link.install()
    mitogen.core.Receiver.get = turns.given_up_during(mitogen.core.Receiver.get)
    mitogen.select.Select.get_event = turns.given_up_during(mitogen.select.Select.get_event)
    task_executor.time = Clock(turns.given_up_during(time.sleep))
    ansible.plugins.strategy.time = Clock(turns.wait_for_others)
