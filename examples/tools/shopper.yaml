# Uses a dApp in Chromium, with no TEE. Whatever it proposes waits for the approver.
name: shopper
lobe: openai:gpt-5
tools: [browser, decision]
executors: [executor-1]
browser:
  hosts: [app.example.com, cdn.example.com]
  attestation: none
