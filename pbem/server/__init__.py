"""The moving parts: listener, mailbox, worker, courier and publisher, on one event loop."""
