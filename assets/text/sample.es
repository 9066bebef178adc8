El pescador estaba sentado en la orilla del río.
El banco rechazó un préstamo a mi hermana.
Un resorte salió del viejo colchón.
Bebimos agua de un manantial en la montaña.
Esta planta necesita más luz.
Encendió el fuego con una cerilla.
Nuestro equipo ganó el partido el domingo.
Tu libro está sobre la mesa de la cocina.
Los murciélagos duermen en la cueva durante el día.
El juez redujo la condena del ladrón.
Los niños aprenden las letras del alfabeto.
Su hermano toca el órgano en la iglesia.
La foca comió un pez.
Puso un clavo en la pared con un martillo.
La maleta es ligera porque está vacía.
El avión despegó antes de la tormenta.
