//! Every kind of Blueprint node, and classes of both kinds that extend each other.
