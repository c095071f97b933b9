// As much of Unity as the package and its samples use. Unity itself was not run.

using System;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    public class MonoBehaviour { }

    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public class RangeAttribute : Attribute
    {
        public RangeAttribute(float min, float max) { }
    }

    public class Transform
    {
        public Transform parent;
        public Vector3 localPosition;
        public Quaternion localRotation = new Quaternion(0, 0, 0, 1);

        public Vector3 position => parent == null
            ? localPosition
            : (Vector3)(Bolas.Vec)(Plain(parent.position) + Numerics.Vector3.Transform(Plain(localPosition), Plain(parent.rotation)));

        public Quaternion rotation => parent == null
            ? localRotation
            : (Quaternion)(Bolas.Quat)(Plain(parent.rotation) * Plain(localRotation));

        static Numerics.Vector3 Plain(Bolas.Vec vector) => vector;
        static Numerics.Quaternion Plain(Bolas.Quat turn) => turn;
    }

    public class Rigidbody2D
    {
        public Vector2 position;
        public float drag, gravityScale = 1;
    }

    public class LineRenderer
    {
        public Vector3[] Points { get; private set; }
        public int positionCount { set => Points = new Vector3[value]; }
        public void SetPosition(int index, Vector3 position) => Points[index] = position;
        public void SetPositions(Vector3[] positions) => positions.CopyTo(Points, 0);
    }

    public static class Time
    {
        public static float deltaTime => 1f / 90;
        public static float fixedDeltaTime => 0.02f;
    }

    public static class Physics
    {
        public static Vector3 gravity => new Vector3(0, -9.81f, 0);
    }

    public static class Physics2D
    {
        public static Vector2 gravity => Physics.gravity;
    }
}
