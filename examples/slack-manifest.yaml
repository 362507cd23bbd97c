# The Slack app's manifest. At https://api.slack.com/apps, choose "Create New App", then "From a manifest".
#
# To receive events over HTTP instead of Socket Mode:
# - Set socket_mode_enabled to false.
# - Give https://YOUR-HOST/slack/events as the command's `url`, and as `request_url` under event_subscriptions.
# - Run `quorate team slack --port 3000` behind a TLS proxy, with SLACK_SIGNING_SECRET in place of SLACK_APP_TOKEN.
#
# im:history and im:write serve only to look for a direct message whose response was lost. Without them it is sent again.
display_information:
  name: Quorate
  description: Agents and people in one thread
features:
  bot_user:
    display_name: Quorate
  app_home:
    messages_tab_enabled: true
    messages_tab_read_only_enabled: true
  slash_commands:
    - command: /quorate
      description: Add agents and pair people
      usage_hint: add NAME | remove NAME | list | pair @person NAME | unpair | link-wallet
      should_escape: true
oauth_config:
  scopes:
    bot:
      - channels:history
      - channels:read
      - chat:write
      - chat:write.customize
      - commands
      - groups:history
      - groups:read
      - im:history
      - im:write
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - member_joined_channel
      - member_left_channel
      - message.channels
      - message.groups
  socket_mode_enabled: true
  token_rotation_enabled: false
