"""From text or JSON to a `WrittenDeal`, in which nothing is checked yet."""
