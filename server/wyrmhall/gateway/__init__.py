"""How clients reach a node: websockets, HTTP, and what each viewer is sent. It knows no feature."""
