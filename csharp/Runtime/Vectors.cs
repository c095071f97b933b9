using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Bolas
{
    public partial struct Vec
    {
        /// <summary>A vector in 2D.</summary>
        public Vec(float x, float y) : this(x, y, 0) { }

        public static implicit operator Vec(Vector2 v) => new Vec(v.X, v.Y);
        public static implicit operator Vec(Vector3 v) => new Vec(v.X, v.Y, v.Z);
        public static explicit operator Vector2(Vec v) => new Vector2(v.X, v.Y);
        public static implicit operator Vector3(Vec v) => new Vector3(v.X, v.Y, v.Z);

        /// <summary>
        /// Views a game's own vectors of three floats as a list that the library can read or fill, with no
        /// copy.
        /// </summary>
        public static unsafe Span<Vec> Cast<T>(Span<T> vectors) where T : unmanaged => sizeof(T) == sizeof(Vec)
            ? MemoryMarshal.Cast<T, Vec>(vectors)
            : throw BolasException.About("vectors", $"must each be three floats, which {typeof(T).Name} is not");

        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct DVec
    {
        /// <summary>A vector in 2D.</summary>
        public DVec(double x, double y) : this(x, y, 0) { }

        public static implicit operator DVec(Vec v) => new DVec(v.X, v.Y, v.Z);
        public static implicit operator DVec(Vector2 v) => new DVec(v.X, v.Y);
        public static implicit operator DVec(Vector3 v) => new DVec(v.X, v.Y, v.Z);
        public static explicit operator Vec(DVec v) => new Vec((float)v.X, (float)v.Y, (float)v.Z);
        public static explicit operator Vector2(DVec v) => (Vector2)(Vec)v;
        public static explicit operator Vector3(DVec v) => (Vec)v;

        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Quat
    {
        public static implicit operator Quat(Quaternion q) => new Quat(q.X, q.Y, q.Z, q.W);
        public static implicit operator Quaternion(Quat q) => new Quaternion(q.X, q.Y, q.Z, q.W);
    }

    public partial struct DQuat
    {
        public static implicit operator DQuat(Quat q) => new DQuat(q.X, q.Y, q.Z, q.W);
    }
}
