// The adopted server "notes". Review and edit this file: it is not rewritten.

// Reading resources and prompts, and what the server called read-only when it was adopted. That is only its claim.
@id("adopted:notes:read-only")
permit (principal, action, resource)
when { resource.server == "notes" } when { action in [
  Action::"tool_call::list_notes",
  Action::"resource_read::notes",
  Action::"prompt_get::notes"
] };

// No broader permit waives the approval. To let a tool run unasked, add it to this list and to the one above.
@id("adopted:notes:require-approval")
forbid (principal, action, resource)
when { resource.server == "notes" } unless { context.has_human_approval || action in [
  Action::"tool_call::list_notes",
  Action::"resource_read::notes",
  Action::"prompt_get::notes"
] };

// Any other tool, one that is accepted later included, runs once a person has approved the call.
@id("adopted:notes:approved")
permit (principal, action, resource)
when { resource.server == "notes" } when { context.has_human_approval };
