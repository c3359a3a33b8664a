// policies/refunds.cedar
@id("no-large-refunds")
forbid (principal, action == Action::"tool_call::refund", resource)
when { context.invocation.arguments.amount > 500 };

@id("refund-budget")
forbid (principal, action == Action::"tool_call::refund", resource)
when { context.history.total.amount > 100 }
unless { context.has_human_approval };
