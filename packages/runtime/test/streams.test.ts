import { Streams } from "perigord";

test.each(["a\n\nb\n", "a\r\n\r\nb\r\n", "a\r\rb"])(
  "%j has the same lines in any pieces",
  (text) => {
    for (const pieces of [[text], [...text]]) {
      const streams = new Streams({ read: () => pieces.shift() }, "text");
      expect([1, 2, 3, 4].map(() => streams.readLine())).toEqual(["a", "", "b", undefined]);
    }
  },
);
