// policies/support.cedar
@id("support-tools")
permit (
  principal,
  action in [
    Action::"tool_call::read_file", Action::"tool_call::read_ticket",
    Action::"tool_call::refund", Action::"tool_call::send_mail"
  ],
  resource
);
