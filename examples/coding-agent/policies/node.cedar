// Baseline policies, generated from each tool's risk tier.
// A call is denied unless a permit matches it, and a forbid overrides every permit.

// Risk tier low: any agent may call it.
@id("allow-npm_install")
permit (principal, action == Action::"tool_call::npm_install", resource)
when { resource.tool_name == "npm_install" };

// Risk tier low: any agent may call it.
@id("allow-npm_run")
permit (principal, action == Action::"tool_call::npm_run", resource)
when { resource.tool_name == "npm_run" };
