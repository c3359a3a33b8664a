// Baseline policies, generated from each tool's risk tier.
// A call is denied unless a permit matches it, and a forbid overrides every permit.

// Risk tier low: any agent may call it.
@id("allow-git_add")
permit (principal, action == Action::"tool_call::git_add", resource)
when { resource.tool_name == "git_add" };

// Risk tier low: any agent may call it.
@id("allow-git_blame")
permit (principal, action == Action::"tool_call::git_blame", resource)
when { resource.tool_name == "git_blame" };

// Risk tier info: any agent may call it.
@id("allow-git_branches")
permit (principal, action == Action::"tool_call::git_branches", resource)
when { resource.tool_name == "git_branches" };

// Risk tier low: any agent may call it.
@id("allow-git_commit")
permit (principal, action == Action::"tool_call::git_commit", resource)
when { resource.tool_name == "git_commit" };

// Risk tier low: any agent may call it.
@id("allow-git_diff")
permit (principal, action == Action::"tool_call::git_diff", resource)
when { resource.tool_name == "git_diff" };

// Risk tier info: any agent may call it.
@id("allow-git_log")
permit (principal, action == Action::"tool_call::git_log", resource)
when { resource.tool_name == "git_log" };

// Risk tier high: a call needs a human's approval.
@id("allow-git_push")
permit (principal, action == Action::"tool_call::git_push", resource)
when { resource.tool_name == "git_push" && context.has_human_approval };

// Keeps a broader permit from waiving the approval.
@id("require-approval-git_push")
forbid (principal, action == Action::"tool_call::git_push", resource)
when { resource.tool_name == "git_push" }
unless { context.has_human_approval };

// Risk tier low: any agent may call it.
@id("allow-git_restore")
permit (principal, action == Action::"tool_call::git_restore", resource)
when { resource.tool_name == "git_restore" };

// Risk tier low: any agent may call it.
@id("allow-git_show")
permit (principal, action == Action::"tool_call::git_show", resource)
when { resource.tool_name == "git_show" };

// Risk tier info: any agent may call it.
@id("allow-git_status")
permit (principal, action == Action::"tool_call::git_status", resource)
when { resource.tool_name == "git_status" };

// Risk tier low: any agent may call it.
@id("allow-git_switch")
permit (principal, action == Action::"tool_call::git_switch", resource)
when { resource.tool_name == "git_switch" };
