"""House rules as a group handles them: known versions, the rule deck, idle rules and rules that meet."""
