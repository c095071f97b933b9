// Conversions for the engine that compiles this file. Unity and Godot each define their own symbol.

#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace Bolas
{
    public partial struct Vec
    {
        public static implicit operator Vec(Vector2 v) => new Vec(v.x, v.y);
        public static implicit operator Vec(Vector3 v) => new Vec(v.x, v.y, v.z);
        public static explicit operator Vector2(Vec v) => new Vector2(v.X, v.Y);
        public static implicit operator Vector3(Vec v) => new Vector3(v.X, v.Y, v.Z);
    }

    public partial struct DVec
    {
        public static implicit operator DVec(Vector2 v) => (Vec)v;
        public static implicit operator DVec(Vector3 v) => (Vec)v;
        public static explicit operator Vector2(DVec v) => (Vector2)(Vec)v;
        public static explicit operator Vector3(DVec v) => (Vec)v;
    }

    public partial struct Quat
    {
        public static implicit operator Quat(Quaternion q) => new Quat(q.x, q.y, q.z, q.w);
        public static implicit operator Quaternion(Quat q) => new Quaternion(q.X, q.Y, q.Z, q.W);
    }
}
#elif GODOT
using Godot;

namespace Bolas
{
    // The casts serve a Godot that is built in double precision.
    public partial struct Vec
    {
        public static implicit operator Vec(Vector2 v) => new Vec((float)v.X, (float)v.Y);
        public static implicit operator Vec(Vector3 v) => new Vec((float)v.X, (float)v.Y, (float)v.Z);
        public static explicit operator Vector2(Vec v) => new Vector2(v.X, v.Y);
        public static implicit operator Vector3(Vec v) => new Vector3(v.X, v.Y, v.Z);
    }

    public partial struct DVec
    {
        public static implicit operator DVec(Vector2 v) => new DVec(v.X, v.Y);
        public static implicit operator DVec(Vector3 v) => new DVec(v.X, v.Y, v.Z);
        public static explicit operator Vector2(DVec v) => (Vector2)(Vec)v;
        public static explicit operator Vector3(DVec v) => (Vec)v;
    }

    public partial struct Quat
    {
        public static implicit operator Quat(Quaternion q) => new Quat((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
        public static implicit operator Quaternion(Quat q) => new Quaternion(q.X, q.Y, q.Z, q.W);
    }
}
#endif
