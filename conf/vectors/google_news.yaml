name: google_news
