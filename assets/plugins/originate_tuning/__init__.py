"""What originate changes in Ansible to make it faster, a module for each saving."""
