// policies/team.cedar
@id("only-the-writer-publishes")
forbid (principal, action == Action::"tool_call::publish", resource)
unless { principal == Agent::"writer" };
