"""Scrapy as it comes, doing the work of reprise-manual.ts."""

import json
from pathlib import Path

from scrapy import Request, Spider
from scrapy.crawler import CrawlerProcess

job = json.loads(Path("job.json").read_text())
items = []


class Manual(Spider):
    name = "manual"

    async def start(self):
        # Unlike start_urls, this is seen by the duplicate filter.
        yield Request(job["url"])

    def parse(self, response):
        items.append({"url": response.url, "title": response.css("title::text").get()})
        yield from response.follow_all(css=job["links"])


process = CrawlerProcess(
    {
        "CONCURRENT_REQUESTS": job["concurrency"],
        "CONCURRENT_REQUESTS_PER_DOMAIN": job["concurrency"],
        "CLOSESPIDER_PAGECOUNT": job.get("maxRequests", 0),
        "LOG_LEVEL": "INFO",
        "TELNETCONSOLE_ENABLED": False,
    }
)
process.crawl(Manual)
process.start()
Path("result.json").write_text(json.dumps({"items": items, "pages": len(items)}))
