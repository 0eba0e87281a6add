"""What the dashboards of Presidenten are made of."""
