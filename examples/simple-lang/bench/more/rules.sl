// One function of 150 rules, as a generator of code would write it.
function mod(a, b) {
  return a - a / b * b;
}

function evaluate(input) {
  a = input + 0;
  b = input + 1;
  c = input + 2;
  d = input + 3;
  e = input + 4;
  f = input + 5;
  g = input + 6;
  h = input + 7;
  e = mod(f * 91 + c, 9973);
  if (e > 7341) {
    c = c + 92;
  } else {
    f = f + e / 91;
  }
  g = mod(h * 8 + d, 8191);
  if (g > 4121) {
    d = d + 9;
  } else {
    h = h + g / 8;
  }
  c = mod(e * 35 + a, 8191);
  if (c > 2965) {
    a = a + 36;
  } else {
    e = e + c / 35;
  }
  a = mod(h * 49 + g, 9001);
  if (a > 3385) {
    g = g + 50;
  } else {
    h = h + a / 49;
  }
  d = mod(e * 19 + g, 8191);
  if (d > 5030) {
    g = g + 20;
  } else {
    e = e + d / 19;
  }
  d = mod(c * 95 + a, 8191);
  if (d > 5244) {
    a = a + 96;
  } else {
    c = c + d / 95;
  }
  e = mod(f * 91 + c, 9973);
  if (e > 7341) {
    c = c + 92;
  } else {
    f = f + e / 91;
  }
  b = mod(d * 7 + c, 10007);
  if (b > 2003) {
    c = c + 8;
  } else {
    d = d + b / 7;
  }
  f = mod(b * 86 + d, 9973);
  if (f > 2395) {
    d = d + 87;
  } else {
    b = b + f / 86;
  }
  d = mod(c * 19 + h, 9973);
  if (d > 3582) {
    h = h + 20;
  } else {
    c = c + d / 19;
  }
  h = mod(e * 37 + c, 10007);
  if (h > 3134) {
    c = c + 38;
  } else {
    e = e + h / 37;
  }
  a = mod(d * 76 + g, 10007);
  if (a > 2121) {
    g = g + 77;
  } else {
    d = d + a / 76;
  }
  h = mod(g * 62 + e, 10007);
  if (h > 5701) {
    e = e + 63;
  } else {
    g = g + h / 62;
  }
  h = mod(c * 70 + f, 9001);
  if (h > 7459) {
    f = f + 71;
  } else {
    c = c + h / 70;
  }
  e = mod(c * 90 + f, 10007);
  if (e > 3521) {
    f = f + 91;
  } else {
    c = c + e / 90;
  }
  b = mod(e * 86 + f, 10007);
  if (b > 6318) {
    f = f + 87;
  } else {
    e = e + b / 86;
  }
  d = mod(a * 97 + e, 10007);
  if (d > 2296) {
    e = e + 98;
  } else {
    a = a + d / 97;
  }
  f = mod(d * 39 + g, 10007);
  if (f > 5415) {
    g = g + 40;
  } else {
    d = d + f / 39;
  }
  g = mod(h * 49 + c, 10007);
  if (g > 4372) {
    c = c + 50;
  } else {
    h = h + g / 49;
  }
  c = mod(a * 60 + f, 10007);
  if (c > 4740) {
    f = f + 61;
  } else {
    a = a + c / 60;
  }
  a = mod(g * 18 + e, 10007);
  if (a > 6190) {
    e = e + 19;
  } else {
    g = g + a / 18;
  }
  c = mod(h * 84 + f, 9001);
  if (c > 2831) {
    f = f + 85;
  } else {
    h = h + c / 84;
  }
  c = mod(d * 56 + f, 9001);
  if (c > 7201) {
    f = f + 57;
  } else {
    d = d + c / 56;
  }
  c = mod(b * 81 + a, 10007);
  if (c > 5662) {
    a = a + 82;
  } else {
    b = b + c / 81;
  }
  e = mod(g * 5 + a, 9001);
  if (e > 6849) {
    a = a + 6;
  } else {
    g = g + e / 5;
  }
  g = mod(h * 26 + e, 10007);
  if (g > 3788) {
    e = e + 27;
  } else {
    h = h + g / 26;
  }
  g = mod(h * 30 + a, 8191);
  if (g > 4496) {
    a = a + 31;
  } else {
    h = h + g / 30;
  }
  d = mod(f * 58 + b, 9973);
  if (d > 6921) {
    b = b + 59;
  } else {
    f = f + d / 58;
  }
  h = mod(f * 39 + c, 9973);
  if (h > 3608) {
    c = c + 40;
  } else {
    f = f + h / 39;
  }
  b = mod(f * 72 + h, 10007);
  if (b > 6892) {
    h = h + 73;
  } else {
    f = f + b / 72;
  }
  b = mod(c * 80 + e, 9973);
  if (b > 4364) {
    e = e + 81;
  } else {
    c = c + b / 80;
  }
  e = mod(h * 82 + a, 10007);
  if (e > 7354) {
    a = a + 83;
  } else {
    h = h + e / 82;
  }
  a = mod(d * 53 + h, 9973);
  if (a > 3153) {
    h = h + 54;
  } else {
    d = d + a / 53;
  }
  b = mod(h * 41 + g, 10007);
  if (b > 7720) {
    g = g + 42;
  } else {
    h = h + b / 41;
  }
  c = mod(f * 38 + b, 10007);
  if (c > 5923) {
    b = b + 39;
  } else {
    f = f + c / 38;
  }
  f = mod(e * 32 + a, 8191);
  if (f > 2245) {
    a = a + 33;
  } else {
    e = e + f / 32;
  }
  f = mod(g * 46 + b, 9001);
  if (f > 3261) {
    b = b + 47;
  } else {
    g = g + f / 46;
  }
  f = mod(a * 39 + g, 9973);
  if (f > 2643) {
    g = g + 40;
  } else {
    a = a + f / 39;
  }
  b = mod(e * 84 + f, 9973);
  if (b > 6219) {
    f = f + 85;
  } else {
    e = e + b / 84;
  }
  g = mod(d * 16 + f, 9001);
  if (g > 2542) {
    f = f + 17;
  } else {
    d = d + g / 16;
  }
  d = mod(c * 6 + h, 10007);
  if (d > 3597) {
    h = h + 7;
  } else {
    c = c + d / 6;
  }
  h = mod(e * 7 + g, 9001);
  if (h > 4009) {
    g = g + 8;
  } else {
    e = e + h / 7;
  }
  g = mod(c * 24 + b, 9001);
  if (g > 5159) {
    b = b + 25;
  } else {
    c = c + g / 24;
  }
  b = mod(a * 38 + f, 10007);
  if (b > 4006) {
    f = f + 39;
  } else {
    a = a + b / 38;
  }
  a = mod(c * 21 + f, 9001);
  if (a > 5789) {
    f = f + 22;
  } else {
    c = c + a / 21;
  }
  g = mod(e * 92 + h, 10007);
  if (g > 2955) {
    h = h + 93;
  } else {
    e = e + g / 92;
  }
  e = mod(d * 35 + g, 9001);
  if (e > 2670) {
    g = g + 36;
  } else {
    d = d + e / 35;
  }
  b = mod(d * 78 + a, 10007);
  if (b > 6807) {
    a = a + 79;
  } else {
    d = d + b / 78;
  }
  f = mod(a * 73 + d, 9001);
  if (f > 5716) {
    d = d + 74;
  } else {
    a = a + f / 73;
  }
  f = mod(b * 94 + e, 9001);
  if (f > 6380) {
    e = e + 95;
  } else {
    b = b + f / 94;
  }
  b = mod(c * 17 + d, 9973);
  if (b > 4650) {
    d = d + 18;
  } else {
    c = c + b / 17;
  }
  h = mod(g * 49 + c, 10007);
  if (h > 7221) {
    c = c + 50;
  } else {
    g = g + h / 49;
  }
  d = mod(g * 73 + e, 10007);
  if (d > 3326) {
    e = e + 74;
  } else {
    g = g + d / 73;
  }
  e = mod(a * 68 + f, 9001);
  if (e > 5963) {
    f = f + 69;
  } else {
    a = a + e / 68;
  }
  d = mod(h * 94 + e, 9001);
  if (d > 5954) {
    e = e + 95;
  } else {
    h = h + d / 94;
  }
  c = mod(d * 41 + e, 8191);
  if (c > 5956) {
    e = e + 42;
  } else {
    d = d + c / 41;
  }
  b = mod(h * 97 + g, 9973);
  if (b > 4479) {
    g = g + 98;
  } else {
    h = h + b / 97;
  }
  a = mod(d * 69 + f, 8191);
  if (a > 4466) {
    f = f + 70;
  } else {
    d = d + a / 69;
  }
  a = mod(c * 80 + e, 10007);
  if (a > 2158) {
    e = e + 81;
  } else {
    c = c + a / 80;
  }
  d = mod(b * 85 + f, 9973);
  if (d > 3647) {
    f = f + 86;
  } else {
    b = b + d / 85;
  }
  d = mod(a * 61 + f, 10007);
  if (d > 2186) {
    f = f + 62;
  } else {
    a = a + d / 61;
  }
  e = mod(c * 22 + h, 10007);
  if (e > 4175) {
    h = h + 23;
  } else {
    c = c + e / 22;
  }
  h = mod(b * 30 + e, 9001);
  if (h > 4626) {
    e = e + 31;
  } else {
    b = b + h / 30;
  }
  c = mod(a * 62 + b, 9001);
  if (c > 4538) {
    b = b + 63;
  } else {
    a = a + c / 62;
  }
  h = mod(d * 35 + c, 9973);
  if (h > 5967) {
    c = c + 36;
  } else {
    d = d + h / 35;
  }
  h = mod(a * 81 + f, 9973);
  if (h > 5309) {
    f = f + 82;
  } else {
    a = a + h / 81;
  }
  g = mod(c * 68 + h, 8191);
  if (g > 3801) {
    h = h + 69;
  } else {
    c = c + g / 68;
  }
  b = mod(c * 34 + d, 9001);
  if (b > 5651) {
    d = d + 35;
  } else {
    c = c + b / 34;
  }
  b = mod(a * 62 + d, 9001);
  if (b > 5402) {
    d = d + 63;
  } else {
    a = a + b / 62;
  }
  h = mod(f * 67 + g, 10007);
  if (h > 2909) {
    g = g + 68;
  } else {
    f = f + h / 67;
  }
  a = mod(h * 11 + b, 9001);
  if (a > 6957) {
    b = b + 12;
  } else {
    h = h + a / 11;
  }
  b = mod(c * 61 + f, 10007);
  if (b > 5686) {
    f = f + 62;
  } else {
    c = c + b / 61;
  }
  f = mod(e * 4 + g, 10007);
  if (f > 4170) {
    g = g + 5;
  } else {
    e = e + f / 4;
  }
  b = mod(g * 97 + e, 9001);
  if (b > 3525) {
    e = e + 98;
  } else {
    g = g + b / 97;
  }
  e = mod(a * 64 + h, 10007);
  if (e > 6621) {
    h = h + 65;
  } else {
    a = a + e / 64;
  }
  b = mod(c * 42 + a, 10007);
  if (b > 3489) {
    a = a + 43;
  } else {
    c = c + b / 42;
  }
  h = mod(e * 61 + d, 8191);
  if (h > 2341) {
    d = d + 62;
  } else {
    e = e + h / 61;
  }
  f = mod(d * 28 + g, 9973);
  if (f > 4432) {
    g = g + 29;
  } else {
    d = d + f / 28;
  }
  e = mod(c * 33 + b, 9973);
  if (e > 3582) {
    b = b + 34;
  } else {
    c = c + e / 33;
  }
  d = mod(a * 88 + c, 9001);
  if (d > 7983) {
    c = c + 89;
  } else {
    a = a + d / 88;
  }
  c = mod(d * 79 + h, 10007);
  if (c > 3334) {
    h = h + 80;
  } else {
    d = d + c / 79;
  }
  e = mod(d * 93 + h, 9001);
  if (e > 5447) {
    h = h + 94;
  } else {
    d = d + e / 93;
  }
  h = mod(c * 71 + e, 8191);
  if (h > 5147) {
    e = e + 72;
  } else {
    c = c + h / 71;
  }
  c = mod(g * 67 + d, 10007);
  if (c > 4393) {
    d = d + 68;
  } else {
    g = g + c / 67;
  }
  h = mod(g * 14 + d, 8191);
  if (h > 3049) {
    d = d + 15;
  } else {
    g = g + h / 14;
  }
  e = mod(g * 65 + a, 9001);
  if (e > 2035) {
    a = a + 66;
  } else {
    g = g + e / 65;
  }
  d = mod(f * 16 + e, 10007);
  if (d > 4628) {
    e = e + 17;
  } else {
    f = f + d / 16;
  }
  a = mod(e * 4 + c, 9001);
  if (a > 2570) {
    c = c + 5;
  } else {
    e = e + a / 4;
  }
  c = mod(f * 72 + b, 9001);
  if (c > 2837) {
    b = b + 73;
  } else {
    f = f + c / 72;
  }
  g = mod(b * 26 + c, 9973);
  if (g > 7124) {
    c = c + 27;
  } else {
    b = b + g / 26;
  }
  b = mod(g * 93 + e, 10007);
  if (b > 4120) {
    e = e + 94;
  } else {
    g = g + b / 93;
  }
  d = mod(f * 64 + a, 9001);
  if (d > 7402) {
    a = a + 65;
  } else {
    f = f + d / 64;
  }
  b = mod(e * 90 + h, 10007);
  if (b > 7558) {
    h = h + 91;
  } else {
    e = e + b / 90;
  }
  g = mod(e * 73 + h, 9001);
  if (g > 6572) {
    h = h + 74;
  } else {
    e = e + g / 73;
  }
  h = mod(e * 48 + f, 9973);
  if (h > 2930) {
    f = f + 49;
  } else {
    e = e + h / 48;
  }
  c = mod(a * 41 + h, 9973);
  if (c > 5528) {
    h = h + 42;
  } else {
    a = a + c / 41;
  }
  c = mod(d * 20 + a, 9973);
  if (c > 2105) {
    a = a + 21;
  } else {
    d = d + c / 20;
  }
  f = mod(c * 53 + h, 9973);
  if (f > 3687) {
    h = h + 54;
  } else {
    c = c + f / 53;
  }
  d = mod(h * 9 + c, 9973);
  if (d > 6705) {
    c = c + 10;
  } else {
    h = h + d / 9;
  }
  f = mod(e * 48 + a, 9973);
  if (f > 5425) {
    a = a + 49;
  } else {
    e = e + f / 48;
  }
  g = mod(d * 79 + b, 10007);
  if (g > 3464) {
    b = b + 80;
  } else {
    d = d + g / 79;
  }
  c = mod(d * 25 + g, 8191);
  if (c > 7779) {
    g = g + 26;
  } else {
    d = d + c / 25;
  }
  d = mod(e * 62 + c, 10007);
  if (d > 2397) {
    c = c + 63;
  } else {
    e = e + d / 62;
  }
  c = mod(f * 48 + e, 10007);
  if (c > 3390) {
    e = e + 49;
  } else {
    f = f + c / 48;
  }
  h = mod(f * 97 + g, 9973);
  if (h > 3760) {
    g = g + 98;
  } else {
    f = f + h / 97;
  }
  a = mod(g * 96 + b, 8191);
  if (a > 3864) {
    b = b + 97;
  } else {
    g = g + a / 96;
  }
  f = mod(e * 3 + a, 9001);
  if (f > 4557) {
    a = a + 4;
  } else {
    e = e + f / 3;
  }
  h = mod(a * 70 + e, 9973);
  if (h > 5900) {
    e = e + 71;
  } else {
    a = a + h / 70;
  }
  d = mod(e * 96 + g, 8191);
  if (d > 7388) {
    g = g + 97;
  } else {
    e = e + d / 96;
  }
  c = mod(f * 87 + a, 9001);
  if (c > 5154) {
    a = a + 88;
  } else {
    f = f + c / 87;
  }
  e = mod(b * 60 + d, 9973);
  if (e > 6482) {
    d = d + 61;
  } else {
    b = b + e / 60;
  }
  g = mod(h * 34 + e, 8191);
  if (g > 5370) {
    e = e + 35;
  } else {
    h = h + g / 34;
  }
  d = mod(c * 27 + h, 8191);
  if (d > 5257) {
    h = h + 28;
  } else {
    c = c + d / 27;
  }
  h = mod(g * 77 + f, 9001);
  if (h > 7077) {
    f = f + 78;
  } else {
    g = g + h / 77;
  }
  a = mod(f * 38 + g, 8191);
  if (a > 2146) {
    g = g + 39;
  } else {
    f = f + a / 38;
  }
  d = mod(e * 46 + a, 10007);
  if (d > 7455) {
    a = a + 47;
  } else {
    e = e + d / 46;
  }
  e = mod(b * 71 + a, 9001);
  if (e > 2919) {
    a = a + 72;
  } else {
    b = b + e / 71;
  }
  e = mod(a * 18 + f, 8191);
  if (e > 3082) {
    f = f + 19;
  } else {
    a = a + e / 18;
  }
  d = mod(b * 29 + g, 10007);
  if (d > 5275) {
    g = g + 30;
  } else {
    b = b + d / 29;
  }
  c = mod(h * 92 + a, 9001);
  if (c > 4967) {
    a = a + 93;
  } else {
    h = h + c / 92;
  }
  e = mod(b * 71 + f, 8191);
  if (e > 7450) {
    f = f + 72;
  } else {
    b = b + e / 71;
  }
  d = mod(b * 96 + f, 8191);
  if (d > 6830) {
    f = f + 97;
  } else {
    b = b + d / 96;
  }
  b = mod(h * 53 + e, 10007);
  if (b > 7125) {
    e = e + 54;
  } else {
    h = h + b / 53;
  }
  d = mod(e * 12 + c, 9001);
  if (d > 7978) {
    c = c + 13;
  } else {
    e = e + d / 12;
  }
  a = mod(c * 55 + h, 9973);
  if (a > 4183) {
    h = h + 56;
  } else {
    c = c + a / 55;
  }
  e = mod(h * 25 + a, 8191);
  if (e > 2485) {
    a = a + 26;
  } else {
    h = h + e / 25;
  }
  d = mod(b * 41 + e, 10007);
  if (d > 6646) {
    e = e + 42;
  } else {
    b = b + d / 41;
  }
  a = mod(e * 61 + g, 10007);
  if (a > 4027) {
    g = g + 62;
  } else {
    e = e + a / 61;
  }
  a = mod(e * 75 + g, 9973);
  if (a > 2803) {
    g = g + 76;
  } else {
    e = e + a / 75;
  }
  d = mod(h * 49 + e, 8191);
  if (d > 3098) {
    e = e + 50;
  } else {
    h = h + d / 49;
  }
  e = mod(a * 54 + f, 10007);
  if (e > 7168) {
    f = f + 55;
  } else {
    a = a + e / 54;
  }
  g = mod(c * 87 + f, 8191);
  if (g > 5605) {
    f = f + 88;
  } else {
    c = c + g / 87;
  }
  f = mod(c * 14 + e, 9001);
  if (f > 5218) {
    e = e + 15;
  } else {
    c = c + f / 14;
  }
  g = mod(b * 10 + d, 9973);
  if (g > 3400) {
    d = d + 11;
  } else {
    b = b + g / 10;
  }
  h = mod(c * 44 + d, 9001);
  if (h > 7042) {
    d = d + 45;
  } else {
    c = c + h / 44;
  }
  h = mod(e * 95 + b, 10007);
  if (h > 6564) {
    b = b + 96;
  } else {
    e = e + h / 95;
  }
  f = mod(h * 77 + g, 8191);
  if (f > 4263) {
    g = g + 78;
  } else {
    h = h + f / 77;
  }
  g = mod(e * 58 + a, 10007);
  if (g > 6056) {
    a = a + 59;
  } else {
    e = e + g / 58;
  }
  b = mod(h * 44 + d, 10007);
  if (b > 3576) {
    d = d + 45;
  } else {
    h = h + b / 44;
  }
  d = mod(h * 92 + g, 10007);
  if (d > 4469) {
    g = g + 93;
  } else {
    h = h + d / 92;
  }
  a = mod(f * 71 + e, 9001);
  if (a > 6979) {
    e = e + 72;
  } else {
    f = f + a / 71;
  }
  b = mod(a * 5 + c, 9973);
  if (b > 6355) {
    c = c + 6;
  } else {
    a = a + b / 5;
  }
  a = mod(e * 25 + d, 8191);
  if (a > 6699) {
    d = d + 26;
  } else {
    e = e + a / 25;
  }
  h = mod(b * 39 + d, 9001);
  if (h > 4828) {
    d = d + 40;
  } else {
    b = b + h / 39;
  }
  c = mod(g * 5 + a, 10007);
  if (c > 3852) {
    a = a + 6;
  } else {
    g = g + c / 5;
  }
  h = mod(a * 13 + d, 10007);
  if (h > 7914) {
    d = d + 14;
  } else {
    a = a + h / 13;
  }
  g = mod(e * 59 + a, 9001);
  if (g > 2200) {
    a = a + 60;
  } else {
    e = e + g / 59;
  }
  c = mod(b * 45 + e, 10007);
  if (c > 2533) {
    e = e + 46;
  } else {
    b = b + c / 45;
  }
  c = mod(d * 81 + g, 10007);
  if (c > 5673) {
    g = g + 82;
  } else {
    d = d + c / 81;
  }
  g = mod(f * 7 + h, 8191);
  if (g > 7563) {
    h = h + 8;
  } else {
    f = f + g / 7;
  }
  return a + b + c + d + e + f + g + h;
}

function run() {
  total = 0;
  input = 0;
  while (input < 12000) {
    total = total + evaluate(input);
    input = input + 1;
  }
  return total;
}

function main() {
  iteration = 0;
  while (iteration < 30) {
    start = nanoTime();
    checksum = run();
    elapsed = nanoTime() - start;
    println(checksum + " " + elapsed);
    iteration = iteration + 1;
  }
}
