"""From a `WrittenDeal` to a legal `Deal` or a `Fault`, and from that to its score and the reasons."""
