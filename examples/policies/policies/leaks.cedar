// policies/leaks.cedar
@id("require-approval-to-send")
forbid (principal, action, resource)
when {
  resource.sends && context.history.labels.contains("untrusted") &&
  (context.history.labels.contains("private") || resource.carries.contains("private"))
}
unless { context.has_human_approval };
