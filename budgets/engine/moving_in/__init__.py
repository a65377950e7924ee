"""Reading the exports of Decidim and CONSUL."""
