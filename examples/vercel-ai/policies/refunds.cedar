@id("small-refunds-of-own-tenant")
permit (principal, action == Action::"tool_call::refund", resource)
when { context.invocation.arguments.tenant == context.tenant && context.invocation.arguments.amount <= 100 };
