"""Runs the shell steps of a CI recipe in the working directory, and exits as the first that fails.

    run_steps.py action FILE [INPUT=VALUE...]    a composite GitHub Action, on a pull request if EVENT_BASE and
                                                 EVENT_HEAD are set
    run_steps.py matrix FILE                     a GitHub workflow with a matrix of shards
    run_steps.py gitlab FILE                     a GitLab job
    run_steps.py workflow FILE                   prints an action's steps as a workflow
"""

import os
import re
import subprocess
import sys
from typing import Any

import yaml


def expand(text: str, context: dict[str, str]) -> str:
    return re.sub(r"\$\{\{ (\S*).*?\}\}", lambda found: context[str(found[1])], text)


def run(step: dict[str, Any], job_environment: dict[str, str], context: dict[str, str]) -> None:
    environment = {name: expand(value, context) for name, value in {**job_environment, **step.get("env", {})}.items()}
    if "run" in step:
        command = ["bash", "-eo", "pipefail", "-c", step["run"]]
        status = subprocess.run(command, env={**os.environ, **environment}).returncode
        if status:
            sys.exit(status)


def main(kind: str, path: str, *arguments: str) -> None:
    with open(path, encoding="utf-8") as file:
        recipe = yaml.safe_load(file)
    if kind == "action":
        event = {f"github.event.pull_request.{side}.sha": os.environ.get(f"EVENT_{side.upper()}", "")
                 for side in ("base", "head")}
        event |= {f"github.action_{part}": os.environ.get(f"ACTION_{part.upper()}", "")
                  for part in ("repository", "ref")}
        inputs = {name: expand(each["default"], event) for name, each in recipe["inputs"].items()}
        inputs.update(argument.partition("=")[::2] for argument in arguments)
        for step in recipe["runs"]["steps"]:
            run(step, {}, {**event, **{f"inputs.{name}": value for name, value in inputs.items()}})
    elif kind == "matrix":
        for job in recipe["jobs"].values():
            for index in job["strategy"]["matrix"]["index"] if "strategy" in job else [0]:
                for step in job["steps"]:
                    run(step, job.get("env", {}), {"matrix.index": str(index)})
    elif kind == "gitlab":
        for line in recipe["vacuity"]["script"]:
            run({"run": line}, {}, {})
    else:
        declared = {name: {"type": "string"} for name in recipe["inputs"]}
        job = {"runs-on": "ubuntu-latest", "steps": recipe["runs"]["steps"]}
        print(yaml.dump({"on": {"workflow_call": {"inputs": declared}}, "jobs": {"action": job}}))


if __name__ == "__main__":
    main(*sys.argv[1:])
