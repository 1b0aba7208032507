/** Calendar dates, and C's `strftime` in the "C" locale. */

export interface CalendarTime {
  readonly year: number;
  readonly month: number;
  readonly day: number;
  readonly hour: number;
  readonly min: number;
  readonly sec: number;
}

/** A moment as a clock on the wall shows it, with the field names of `os.date("*t")`. */
export interface DateFields extends CalendarTime {
  /** Sunday is 1. */
  readonly wday: number;
  /** January 1 is 1. */
  readonly yday: number;
  readonly isdst: boolean;
}

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );

/** The conversions that stand for several others. */
const ABBREVIATIONS: Readonly<Record<string, string>> = {
  c: "%a %b %e %H:%M:%S %Y",
  D: "%m/%d/%y",
  F: "%Y-%m-%d",
  h: "%b",
  n: "\n",
  r: "%I:%M:%S %p",
  R: "%H:%M",
  t: "\t",
  T: "%H:%M:%S",
  x: "%m/%d/%y",
  X: "%H:%M:%S",
};

export class Moment {
  readonly fields: DateFields;
  /** Minutes east of Greenwich. */
  private readonly offset: number;

  constructor(
    private readonly date: Date,
    private readonly isUtc: boolean,
  ) {
    this.offset = isUtc ? 0 : -date.getTimezoneOffset();
    const wall = new Date(date.getTime() + this.offset * MINUTE);
    this.fields = {
      year: wall.getUTCFullYear(),
      month: wall.getUTCMonth() + 1,
      day: wall.getUTCDate(),
      hour: wall.getUTCHours(),
      min: wall.getUTCMinutes(),
      sec: wall.getUTCSeconds(),
      wday: wall.getUTCDay() + 1,
      yday: dayOfYear(wall),
      isdst: !isUtc && isSummerTime(date),
    };
  }

  format(pattern: string): string {
    return pattern.replace(/%(.)/gs, (whole, letter: string) =>
      letter in ABBREVIATIONS
        ? this.format(ABBREVIATIONS[letter])
        : (this.convert(letter) ?? whole),
    );
  }

  // prettier-ignore
  private convert(letter: string): string | undefined {
    const { year, month, day, hour, min, sec, wday, yday } = this.fields;
    const daysSinceMonday = (wday + 5) % 7;
    // An ISO week belongs to the year of its Thursday.
    const thursday = new Date(+this.date + this.offset * MINUTE + (3 - daysSinceMonday) * DAY);
    switch (letter) {
      case "%": return "%";
      case "a": return WEEKDAYS[wday - 1].slice(0, 3);
      case "A": return WEEKDAYS[wday - 1];
      case "b": return MONTHS[month - 1].slice(0, 3);
      case "B": return MONTHS[month - 1];
      case "C": return pad(year / 100);
      case "d": return pad(day);
      case "e": return pad(day, 2, " ");
      case "g": return pad(thursday.getUTCFullYear() % 100);
      case "G": return `${thursday.getUTCFullYear()}`;
      case "H": return pad(hour);
      case "I": return pad(hour % 12 || 12);
      case "j": return pad(yday, 3);
      case "k": return pad(hour, 2, " ");
      case "l": return pad(hour % 12 || 12, 2, " ");
      case "m": return pad(month);
      case "M": return pad(min);
      case "p": return hour < 12 ? "AM" : "PM";
      case "P": return hour < 12 ? "am" : "pm";
      case "s": return `${this.date.getTime() / 1000}`;
      case "S": return pad(sec);
      case "u": return `${daysSinceMonday + 1}`;
      case "U": return pad((yday + 7 - wday) / 7);
      case "V": return pad((dayOfYear(thursday) + 6) / 7);
      case "w": return `${wday - 1}`;
      case "W": return pad((yday + 6 - daysSinceMonday) / 7);
      case "y": return pad(year % 100);
      case "Y": return `${year}`;
      case "z": return this.zoneOffset();
      case "Z": return this.zoneName();
      default: return undefined;
    }
  }

  private zoneOffset(): string {
    const minutes = Math.abs(this.offset);
    return `${this.offset < 0 ? "-" : "+"}${pad(minutes / 60)}${pad(minutes % 60)}`;
  }

  private zoneName(): string {
    if (this.isUtc) return "GMT";
    const parts = new Intl.DateTimeFormat("en", { timeZoneName: "short" }).formatToParts(this.date);
    return parts.find(({ type }) => type === "timeZoneName")!.value;
  }
}

/** Seconds since 1970 of a local time, or NaN. Fields out of their range carry over, as in C. */
export function secondsAt(time: CalendarTime, isdst: boolean | undefined): number {
  const date = new Date(2000, 0);
  date.setFullYear(time.year, time.month - 1, time.day);
  date.setHours(time.hour, time.min, time.sec);
  const claimed = isdst === undefined ? -date.getTimezoneOffset() : offsetsAround(date)[+isdst];
  return date.getTime() / 1000 - (claimed + date.getTimezoneOffset()) * 60;
}

/** The local zone's minutes east of Greenwich in the year of `date`. */
function offsetsAround(date: Date): [winter: number, summer: number] {
  const offsets = [0, 6].map((month) => -new Date(date.getFullYear(), month).getTimezoneOffset());
  return [Math.min(...offsets), Math.max(...offsets)];
}

function isSummerTime(date: Date): boolean {
  return -date.getTimezoneOffset() > offsetsAround(date)[0];
}

function dayOfYear(wall: Date): number {
  return (wall.getTime() - new Date(wall).setUTCMonth(0, 1)) / DAY + 1;
}

function pad(value: number, width = 2, filler = "0"): string {
  return `${Math.floor(value)}`.padStart(width, filler);
}
