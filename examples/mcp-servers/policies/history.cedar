// Untrusted text may tell the agent to give private data away. Once it has seen both, a person
// approves each call that can reach a stranger.
@id("require-approval-to-send")
forbid (principal, action, resource)
when {
  resource.sends && context.history.labels.contains("untrusted") &&
  (context.history.labels.contains("private") || resource.carries.contains("private"))
}
unless { context.has_human_approval };
