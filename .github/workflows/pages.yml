# Publishes the app as static pages. Set the repository's Pages source to "GitHub Actions", and run this by hand.
name: Pages
on: workflow_dispatch

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci && npm run build
        working-directory: web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/app/dist
      - uses: actions/deploy-pages@v4
