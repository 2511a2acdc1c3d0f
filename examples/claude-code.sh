#!/bin/sh
# SAYSO_KEY=… sh examples/claude-code.sh
# What Claude Code sends the hook before a force-push, and the hook's answer. Nothing is pushed.
echo "If this is an Ask, it waits in the inbox." >&2
node dist/sayso.js hook claude-code <<EVENT
{
  "hook_event_name": "PreToolUse",
  "session_id": "example-$$",
  "tool_use_id": "toolu_1",
  "cwd": "/home/dev/shop",
  "tool_name": "Bash",
  "tool_input": { "command": "git push --force origin main" }
}
EVENT
