import puppeteer from "puppeteer-core";

export const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";

export function launchChromium() {
  return puppeteer.launch({ executablePath: CHROMIUM, args: ["--no-sandbox"], pipe: true });
}
