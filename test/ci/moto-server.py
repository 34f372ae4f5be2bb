"""Runs moto on a free loopback port, and prints its URL."""

import json
import os
import sys
import threading

from moto.cloudformation import models
from moto.server import ThreadedMotoServer
from moto.sqs.models import Queue

# moto refuses a template at cfn-lint's first warning, where CloudFormation would not.
# W3005 is about a dependency that the framework writes twice.
lint = models.validate_template_cfn_lint
models.validate_template_cfn_lint = lambda template: [each for each in lint(template) if each.rule.id != "W3005"]

# moto would hand each message to a function in Docker. The test runs the functions itself.
Queue.lambda_event_source_mappings = property(lambda queue: {}, lambda queue, mappings: None)

# moto keeps a stack's first outputs when a change set is executed.
execute = models.ChangeSet.apply


def execute_with_outputs(change_set):
    execute(change_set)
    stack = change_set.stack
    stack.output_map = models.OutputMap(stack.resource_map, json.loads(change_set.template), stack.stack_id)


models.ChangeSet.apply = execute_with_outputs

server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
server.start()
print("http://%s:%d" % server.get_host_and_port(), flush=True)
sys.stdout = open(os.devnull, "w")
threading.Event().wait()
