from wonderpad.flet_host.fallback_fonts import read_fallbacks

__all__ = ["read_fallbacks"]
